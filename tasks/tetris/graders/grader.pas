{ The judge's grader for Pascal: a unit tetris with four routines. See grader.c. }
program grader;

uses gridproof_channels, tetris;

var
  n, index, figure, position, rotation: longint;

begin
  readln(gridproof_channels.figures, n);
  tetris.init(n);
  for index := 0 to n - 1 do
  begin
    readln(gridproof_channels.figures, figure);
    tetris.new_figure(figure);
    if odd(index) then rotation := tetris.get_rotation();
    position := tetris.get_position();
    if not odd(index) then rotation := tetris.get_rotation();
    if (index mod 3 = 2) and ((position <> tetris.get_position()) or (rotation <> tetris.get_rotation())) then
      write(gridproof_channels.moves, 'changed-when-asked-again ');
    writeln(gridproof_channels.moves, position, ' ', rotation);
    flush(gridproof_channels.moves);
  end;
end.
