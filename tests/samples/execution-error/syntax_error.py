print "604"
