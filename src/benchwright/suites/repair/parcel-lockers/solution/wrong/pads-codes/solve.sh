python3 /solution/oracle/mend.py codes
sed -i 's|int(code.strip())|code.strip().zfill(6)|' lockers/parcels.py
