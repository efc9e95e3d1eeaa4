package lab;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.apache.hadoop.mapreduce.jobhistory.EventWriter;
import org.apache.hadoop.mapreduce.jobhistory.HistoryEvent;

/** Reaches what Hadoop does not make public. */
final class Internals {
  private Internals() {}

  @SuppressWarnings("unchecked")
  static <T> T field(Class<?> declaring, Object owner, String name) {
    try {
      Field field = declaring.getDeclaredField(name);
      field.setAccessible(true);
      return (T) field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the lab does not know this release of Hadoop", e);
    }
  }

  static void write(EventWriter writer, HistoryEvent event) {
    try {
      Method write = EventWriter.class.getDeclaredMethod("write", HistoryEvent.class);
      write.setAccessible(true);
      write.invoke(writer, event);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot write the job's history", e);
    }
  }
}
