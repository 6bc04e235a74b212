{ Counts the ways to place queens: backtracking over global arrays. }
program queens;
const
  size = 12;
var
  column : array[size] of integer;
  rising : array[24] of integer;
  falling : array[24] of integer;
  solutions : integer;

#include "stdio.d"

procedure place(row : integer);
var
  c : integer;
begin
  if row = size then
    solutions := solutions + 1;
    return
  end;
  c := 0;
  while c < size do
    if not column[c] and not rising[row + c] and not falling[row - c + size] then
      column[c] := 1; rising[row + c] := 1; falling[row - c + size] := 1;
      place(row + 1);
      column[c] := 0; rising[row + c] := 0; falling[row - c + size] := 0
    end;
    c := c + 1
  end
end;

begin
  solutions := 0;
  while solutions < 50000 do place(0) end;
  write_int(solutions); newline()
end.
