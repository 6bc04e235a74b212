program primes;
const
  limit = 50;
var
  crossed : array[limit] of integer;
  n : integer;

#include "stdio.d"

procedure cross_out(step : integer);
var
  k : integer;
begin
  k := step;
  while k < limit do crossed[k] := 1; k := k + step end
end;

begin
  n := 0;
  while n < limit do crossed[n] := 0; n := n + 1 end;
  n := 1 + 1;
  while n < limit do
    if not crossed[n] then write_int(n); newline(); cross_out(n) end;
    n := n + 1
  end
end.
