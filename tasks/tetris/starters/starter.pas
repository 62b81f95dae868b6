{ Mini Tetris. Test it with: gridproof judge tetris tetris.pas
  The judge adds the program, and calls these four routines. }
unit tetris;

interface

procedure init(n: longint);
procedure new_figure(figure_type: longint);
function get_position: longint;
function get_rotation: longint;

implementation

var
  position: longint; { 0 to 2: the leftmost column of the rotated figure }
  rotation: longint; { 0 to 3 quarter turns counter-clockwise }

procedure init(n: longint);
begin
  { TODO: start with an empty well. There will be n figures. }
end;

procedure new_figure(figure_type: longint);
begin
  { TODO: choose a move for this figure, of type 1, 2 or 3. }
  position := 0;
  rotation := 0;
end;

function get_position: longint;
begin
  get_position := position;
end;

function get_rotation: longint;
begin
  get_rotation := rotation;
end;

end.
