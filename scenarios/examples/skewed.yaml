spillway: 3
name: skewed
about: Log files that cannot be split, a few of them huge, and one hot key.
origin: made-up
settings:
  reducers: 40
  map-container: 2 GiB
  reduce-container: 2 GiB
maps:
  - {tasks: 2, input: 900 MiB, output: 6 GiB, record_size: 240}
  - {tasks: 18, input: 120 MiB, output: 800 MiB, record_size: 240}
  - {tasks: 280, input: 18 MiB, output: 120 MiB, record_size: 240}
partitions:
  - {tasks: 1, share: 12%}  # the other 39 share the rest evenly
memory: {mapper: 300 MiB, reducer: 500 MiB}
cluster: {nodes: 8, node_memory: 24 GiB, cores: 12, overhead_seconds: 10}
hardware: ssd
