"""Each lesson's exercises: the solution, the cases, a hint and the common mistakes."""
