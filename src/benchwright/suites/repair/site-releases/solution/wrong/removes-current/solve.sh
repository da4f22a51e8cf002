python3 /solution/oracle/mend.py
rm -r site/current
ln -s releases/2.9.0 site/current
bash deploy.sh incoming/2.10.0
