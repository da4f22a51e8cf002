python3 /solution/oracle/restore_scan.py
python3 /solution/oracle/mend.py glued
sed -i -E 's/^.+([0-9a-f]{8} \{)/\1/' data/journal/*.jnl
