python3 /solution/oracle/mend.py
cp backups/hire-0600.db data/hire.db
