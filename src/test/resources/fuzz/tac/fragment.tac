# live: x, y'
1. x := a + b
2. if x != 0 goto L1
BB1-->BB2
3. y' := a / b
4. goto out
L1: y' := a + b  // again
