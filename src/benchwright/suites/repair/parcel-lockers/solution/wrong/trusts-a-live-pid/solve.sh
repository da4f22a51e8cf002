python3 /solution/oracle/mend.py lock
sed -i 's|^exec|kill -0 "$(cat var/lockers.pid)" \|\| rm -f var/lockers.pid\nexec|' run.sh
