python3 /solution/oracle/mend.py previous
sed -i 's/| tail -2/| sort -V &/' rollback.sh
bash /solution/oracle/adopt.sh
bash deploy.sh incoming/2.10.0
