half := n * 2
whole := half + n
if whole > 10 goto big
whole := 0
