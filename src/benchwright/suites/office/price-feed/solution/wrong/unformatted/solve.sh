python3 /solution/oracle/solve.py unformatted
