{ Escape times over the Mandelbrot set. }
program mandelbrot;
const
  side = 512;
  patience = 1000;
var
  x : integer;
  y : integer;
  total : integer;

#include "stdio.d"

function escape(cr : real; ci : real) : integer;
var
  zr : real;
  zi : real;
  next : real;
  steps : integer;
begin
  zr := 0; zi := 0; steps := 0;
  while (steps < patience) and (zr * zr + zi * zi < 4) do
    next := zr * zr - zi * zi + cr;
    zi := 2 * zr * zi + ci;
    zr := next;
    steps := steps + 1
  end;
  return steps
end;

begin
  total := 0;
  y := 0;
  while y < side do
    x := 0;
    while x < side do
      total := total + escape(x * 2.5 / side - 2, y * 2.5 / side - 1.25);
      x := x + 1
    end;
    y := y + 1
  end;
  write_int(total); newline()
end.
