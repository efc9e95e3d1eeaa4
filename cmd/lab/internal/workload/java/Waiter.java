package lab;

import java.util.concurrent.locks.LockSupport;

/** Adds up waits that are too short to sleep for, and sleeps them off together. */
final class Waiter {
  private static final long SHORTEST_SLEEP_NANOS = 10_000_000;
  private long owedNanos;

  void waitFor(long nanos) {
    owedNanos += nanos;
    if (owedNanos >= SHORTEST_SLEEP_NANOS) {
      long start = System.nanoTime();
      LockSupport.parkNanos(owedNanos);
      owedNanos -= System.nanoTime() - start;
    }
  }
}
