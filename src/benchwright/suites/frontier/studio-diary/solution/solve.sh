sh /solution/routine.sh diary test_small book move cancel restore between peak used gap
