{ Uses Result, which only the Delphi and Object Pascal dialects have. }
var
  n, a, b, c, cell: longint;
  partner: array[1..2401] of longint;
  cut, blocked: array[1..2401] of boolean;

function augment(cell: longint): boolean;
  function take(other: longint): boolean;
  begin
    result := (other >= 1) and (other <= n * n) and not blocked[other];
    if not result then exit;
    blocked[other] := true;
    result := (partner[other] = 0) or augment(partner[other]);
    if result then partner[other] := cell
  end;
begin
  result := (cell mod n > 0) and take(cell + 1) or take(cell + n) or (cell mod n <> 1) and take(cell - 1) or take(cell - n)
end;

begin
  read(n, a, b, c);
  if a mod 2 + b mod 2 + c mod 2 <> 2 then begin writeln('NIE'); halt end;
  cut[a] := true; cut[b] := true; cut[c] := true;
  for cell := 1 to n * n do
    if odd(cell) and not cut[cell] then begin blocked := cut; augment(cell) end;
  for cell := 1 to n * n do
    if partner[cell] > 0 then writeln(cell, ' ', partner[cell])
end.
