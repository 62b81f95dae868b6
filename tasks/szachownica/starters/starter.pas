{ Szachownica. Test it with: gridproof judge szachownica FILE.pas }
program szachownica;

var
  n: longint;
  cut: array[1..3] of longint; { Cells count from 1, row by row. }

begin
  read(n, cut[1], cut[2], cut[3]);

  { TODO: write NIE, or a line for each domino, with the numbers of its two cells. }
end.
