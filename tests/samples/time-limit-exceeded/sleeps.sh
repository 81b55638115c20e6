cat > /dev/null
sleep 30
