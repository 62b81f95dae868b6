unit tetris;

interface
procedure init(n: longint);
procedure new_figure(figure_type: longint);
function GetPosition(): longint;
function get_rotation(): longint;

implementation
const shapes: array[1..3, 0..3] of longint = ((&7, &111, &7, &111), (&3, &11, &3, &11), (&13, &23, &32, &31));
var
  lost: array[0..4095] of boolean;
  well, chosen: longint;

function choose(cells, figure: longint): longint;
var move, shape, x, y, rest, next, all: longint;
begin
  for move := 0 to 11 do
  begin
    shape := shapes[figure, move div 3]; x := move mod 3; rest := 4; next := 0;
    if (x > 0) and ((shape shl (x - 1) or shape) and &444 <> 0) then continue;
    while (rest > 0) and (cells and (shape shl (x + 3 * rest - 3)) = 0) do dec(rest);
    all := cells or (shape shl (x + 3 * rest));
    for y := 3 downto 0 do
      if all shr (3 * y) and 7 <> 7 then next := next * 8 + all shr (3 * y) and 7;
    chosen := move;
    if (all < 4096) and not lost[next] then exit(next)
  end;
  choose := -1
end;

procedure init(n: longint);
var cells: longint; changed: boolean;
begin
  repeat
    changed := false;
    for cells := 0 to 4095 do
      if not lost[cells] and ((choose(cells, 1) < 0) or (choose(cells, 2) < 0) or (choose(cells, 3) < 0)) then
        begin lost[cells] := true; changed := true end
  until not changed
end;

procedure new_figure(figure_type: longint); begin well := choose(well, figure_type) end;
function GetPosition(): longint; begin GetPosition := chosen mod 3 end;
function get_rotation(): longint; begin get_rotation := chosen div 3 end;

begin
  writeln('debug output'); flush(output)
end.
