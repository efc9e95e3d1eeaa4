spillway: 3
name: report
about: The worked example of "Hadoop Performance Models", 30 spills at a factor of 10.
origin: made-up
hadoop: 1
settings:
  pSortMB: 100
  pSpillPerc: 0.8
  pSortRecPerc: 0.05  # 262,144 records fill 80% of the 5 MiB for their entries
  pSortFactor: 10
  pNumReducers: 10
maps:
  - {tasks: 1, input: 750 MiB, records: 7864320, record_size: 100}
hardware: hdd
