sh /solution/routine.sh sheet test_small put undo get sum count min find share if
