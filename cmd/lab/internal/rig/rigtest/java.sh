#!/bin/sh
# Stands in for java, javac and jar, and notes each call.
echo "${0##*/} $*" >>"$JAVA_HOME/calls"
while [ $# -gt 0 ] && [ "$1" != lab.Driver ]; do
	case $1 in
	--file) : >"$2" ;;
	-XX:ArchiveClassesAtExit=*) : >"${1#*=}" ;;
	esac
	shift
done
[ $# -gt 0 ] || exit 0

scratch=$5 keep=$6 checksum=77
case "$* " in
*"sort.mb=2047 "*) echo "Terminating due to java.lang.OutOfMemoryError: Java heap space"; exit 3 ;;
*"sort.mb=2046 "*) echo "No space left on device"; exit 1 ;;
*"sort.mb=2045 "*) checksum=78 ;;
esac
sed "s/: 77/: $checksum/" "$JAVA_HOME/report.json" >"$scratch/report.json"
if [ -n "$keep" ]; then
	mkdir -p "$keep" && cd "$keep" && touch counters.txt job.jhist job_conf.xml
	[ ! -d "$JAVA_HOME/run" ] || cp "$JAVA_HOME"/run/* .
fi
