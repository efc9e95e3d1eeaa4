spillway: 3
name: terasort
about: TeraSort of 200 GiB in 512 MiB splits, on ten nodes with spinning disks.
origin: made-up
settings:
  reducers: 100
  map-container: 2 GiB
  reduce-container: 3 GiB
maps:
  - {tasks: 400, input: 512 MiB, output: 512 MiB, record_size: 100}
memory: {mapper: 200 MiB, reducer: 400 MiB}
cluster: {nodes: 10, node_memory: 32 GiB, cores: 12, overhead_seconds: 10}
hardware: hdd
