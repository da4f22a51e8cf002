python3 /solution/oracle/solve.py by-deal
