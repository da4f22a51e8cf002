python3 /solution/oracle/mend.py switch
rm conf/conf.d/50-move.ini
