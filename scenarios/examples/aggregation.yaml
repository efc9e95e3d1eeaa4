spillway: 3
name: aggregation
about: Sums of clicks over two million fixed keys, with a combiner.
origin: made-up
settings:
  reducers: 20
  map-container: 1536 MiB
  min-allocation: 512 MiB
maps:
  - {tasks: 160, input: 256 MiB, input_records: 2000000, records: 24000000, record_size: 20}
combiner: {keys: 2000000}
memory: {mapper: 250 MiB, reducer: 300 MiB}
map_seconds: 75
hardware: ssd
