program klasy;
uses math;
var
  n, x1, x2, y1, y2, x, y, along, across, ring, d: longint;
  rest: string;
  right: boolean;
  buffer: array[1..65536] of char;
begin
  settextbuf(output, buffer);
  readln(n, rest);
  readln(x1, x2, y1, y2);
  right := pos('PRAWO', rest) > 0;
  for y := y2 downto y1 do
  begin
    for x := x1 to x2 do
    begin
      if rest[2] = 'W' then begin along := x - 1; across := n - y end
      else if rest[2] = 'Z' then begin along := n - x; across := y - 1 end
      else if rest[5] = 'N' then begin along := y - 1; across := x - 1 end
      else begin along := n - y; across := n - x end;
      if not right then across := n - 1 - across;
      ring := min(min(along, across), n - 1 - max(along, across));
      d := along + across - 2 * ring;
      if across > along then d := 4 * (n - 1 - 2 * ring) - d;
      write(4 * ring * (n - ring) + 1 + d, ' ')
    end;
    writeln
  end
end.
