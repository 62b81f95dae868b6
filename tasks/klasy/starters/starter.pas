{ Klasy. Test it with: gridproof judge klasy FILE.pas }
program klasy;

var
  n, x1, x2, y1, y2: longint;
  heading: string; { POLNOC, WSCHOD, POLUDNIE or ZACHOD }
  turn: string; { PRAWO or LEWO }

procedure read_word(var letters: string);
var
  c: char;
begin
  letters := '';
  repeat
    read(c);
    if c > ' ' then letters := letters + c;
  until eof or ((c <= ' ') and (letters <> ''));
end;

begin
  read(n);
  read_word(heading);
  read_word(turn);
  read(x1, x2, y1, y2);

  { TODO: write a line for each row from y2 down to y1, with the numbers in columns x1 to x2. }
end.
