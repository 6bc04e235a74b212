{ Subset sums: a recursive procedure inside another, which owns all the state. }
program subsets;

#include "stdio.d"

function ways(count : integer; target : integer) : integer;
var
  weight : array[32] of integer;
  found : integer;
  k : integer;

  procedure choose(next : integer; sum : integer);
  begin
    if next = count then
      if sum = target then found := found + 1 end
    else
      choose(next + 1, sum);
      if not (sum + weight[next] > target) then choose(next + 1, sum + weight[next]) end
    end
  end;

begin
  k := 0;
  while k < count do weight[k] := k * k mod 23 + 1; k := k + 1 end;
  found := 0;
  choose(0, 0);
  return found
end;

begin
  write_int(ways(27, 140) + ways(26, 100)); newline()
end.
