python3 /solution/oracle/mend.py refuse
bash /solution/oracle/adopt.sh
bash deploy.sh incoming/2.10.0
