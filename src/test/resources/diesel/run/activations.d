{ Each activation has its own variables and arrays, whoever touches them and wherever they are kept. }
program activations;
var
  depth : integer;
  huge : array[4000000] of integer;

#include "stdio.d"

procedure show(n : integer);
begin
  write_int(n); write(32)
end;

{ A small array is in the frame, and a large one on the heap. }
procedure nest(level : integer);
var
  mine : integer;
  small : array[3] of integer;
  large : array[100000] of integer;

  procedure mark;
  begin
    mine := mine + level; small[1] := level * 10; large[99999] := level * 100
  end;

  procedure deeper;
  begin
    if level < 3 then nest(level + 1) end;
    mark()
  end;

begin
  mine := level;
  deeper();
  if level = 2 then show(mine); return end;
  show(mine + small[1] + large[99999])
end;

{ 'inner' never calls itself, but is entered again through 'outer'. }
function outer(n : integer) : integer;
  function inner : integer;
  var
    kept : array[100] of integer;
  begin
    kept[99] := n;
    if n > 0 then return outer(n - 1) * 10 + kept[99] end;
    return 0
  end;
begin
  return inner()
end;

function down(n : integer) : integer;
begin
  if n = 0 then return 0 end;
  return down(n - 1) mod 1000003 + 1
end;

begin
  { The program calls itself for each byte of its input, and gets new globals. }
  depth := read();
  huge[3999999] := depth;
  if depth > 47 then
    activations();
    write(huge[3999999]); write(depth);
    return
  end;
  nest(1); show(outer(4)); show(down(500000)); newline()
end.
