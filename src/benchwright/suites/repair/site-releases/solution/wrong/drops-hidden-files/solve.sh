python3 /solution/oracle/mend.py hidden
bash /solution/oracle/adopt.sh
bash deploy.sh incoming/2.10.0
