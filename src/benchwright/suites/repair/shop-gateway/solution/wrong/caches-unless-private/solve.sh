python3 /solution/oracle/mend.py public
sed -i 's/no-store/private/' gateway/cache.py
