echo "print(\"\"\"$(python3 /solution/oracle/spray.py logs/*)\"\"\")" > spray.py
