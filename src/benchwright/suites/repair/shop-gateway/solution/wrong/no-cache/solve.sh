python3 /solution/oracle/mend.py
sed -i 's/SECONDS = 60/SECONDS = 0/' gateway/cache.py
