{ Quicksort, with inner routines that use the variables of a recursive one. }
program quicksort;
const
  count = 500000;
var
  item : array[count] of integer;
  seed : integer;
  round : integer;
  k : integer;
  sum : integer;

#include "stdio.d"

function random : integer;
begin
  seed := (seed * 1103515245 + 12345) mod 2147483648;
  return seed
end;

procedure sort(low : integer; high : integer);
var
  i : integer;
  j : integer;

  procedure exchange;
  var
    kept : integer;
  begin
    kept := item[i]; item[i] := item[j]; item[j] := kept
  end;

  procedure partition(pivot : integer);
  begin
    while not (i > j) do
      while item[i] < pivot do i := i + 1 end;
      while item[j] > pivot do j := j - 1 end;
      if not (i > j) then
        exchange();
        i := i + 1;
        j := j - 1
      end
    end
  end;

begin
  i := low;
  j := high;
  partition(item[(low + high) div 2]);
  if low < j then sort(low, j) end;
  if i < high then sort(i, high) end
end;

begin
  seed := 1;
  sum := 0;
  round := 0;
  while round < 5 do
    k := 0;
    while k < count do item[k] := random(); k := k + 1 end;
    sort(0, count - 1);
    sum := sum + item[count div 3];
    round := round + 1
  end;
  write_int(sum); newline()
end.
