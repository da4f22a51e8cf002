python3 /solution/oracle/solve.py formulas
