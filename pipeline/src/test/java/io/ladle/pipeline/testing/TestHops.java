package io.ladle.pipeline.testing;

import io.ladle.formats.BadRecord;
import io.ladle.formats.Column;
import io.ladle.pipeline.Hops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Feeds rows to a step, and keeps what it gives. */
public class TestHops implements Hops {
  public final List<Object[]> written = new ArrayList<>();
  public final List<BadRecord> rejected = new ArrayList<>();
  public final List<String> resultFiles = new ArrayList<>();

  private final List<Column> columns;
  private final Iterator<Object[]> input;
  private boolean errorHop;

  /** No incoming hop. */
  public TestHops() {
    this(List.of(), null);
  }

  public TestHops(List<Column> columns, Iterator<Object[]> input) {
    this.columns = columns;
    this.input = input;
  }

  public TestHops withErrorHop() {
    errorHop = true;
    return this;
  }

  /** The first so many values of each written row. */
  public List<List<Object>> rows(int width) {
    return written.stream().map(row -> Arrays.asList(row).subList(0, width)).toList();
  }

  @Override
  public boolean hasInput() {
    return input != null;
  }

  @Override
  public Object[] read() {
    return input != null && input.hasNext() ? input.next() : null;
  }

  @Override
  public List<Column> inputColumns() {
    return columns;
  }

  @Override
  public void write(Object[] row) {
    written.add(row);
  }

  @Override
  public boolean reject(Object[] row, BadRecord record) {
    return errorHop && rejected.add(record);
  }

  @Override
  public void addResultFile(String location) {
    resultFiles.add(location);
  }
}
