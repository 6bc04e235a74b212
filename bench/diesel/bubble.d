{ Bubble sort and insertion sort: short loops full of comparisons. }
program bubble;
const
  count = 9000;
var
  item : array[count] of integer;

#include "stdio.d"

procedure fill;
var
  k : integer;
begin
  k := 0;
  while k < count do item[k] := k * k * 7919 mod 10007; k := k + 1 end
end;

procedure bubble_sort;
var
  last : integer;
  k : integer;
  kept : integer;
begin
  last := count - 1;
  while last > 0 do
    k := 0;
    while k < last do
      if item[k] > item[k + 1] then
        kept := item[k]; item[k] := item[k + 1]; item[k + 1] := kept
      end;
      k := k + 1
    end;
    last := last - 1
  end
end;

procedure insertion_sort;
var
  next : integer;
  k : integer;
  kept : integer;
begin
  next := 1;
  while next < count do
    kept := item[next];
    k := next;
    while (k > 1) and (item[k - 1] > kept) do item[k] := item[k - 1]; k := k - 1 end;
    item[k] := kept;
    next := next + 1
  end
end;

begin
  fill(); bubble_sort(); write_int(item[count div 2]); newline();
  fill(); insertion_sort(); write_int(item[count div 3]); newline()
end.
