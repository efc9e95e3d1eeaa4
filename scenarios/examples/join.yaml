spillway: 3
name: join
about: A reduce-side join of 2 KiB orders with 600-byte customers, on busy spinning disks.
origin: made-up
settings:
  reducers: 60
  map-container: 2 GiB
  reduce-container: 4 GiB
maps:
  - {tasks: 240, input: 256 MiB, output: 1400 MiB, record_size: 2 KiB}
  - {tasks: 20, input: 128 MiB, output: 300 MiB, record_size: 600}
memory: {mapper: 400 MiB, reducer: 1 GiB}
hardware: shared-hdd
