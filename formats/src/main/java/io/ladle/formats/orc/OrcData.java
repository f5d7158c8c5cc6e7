package io.ladle.formats.orc;

import io.ladle.formats.columnar.BadFile;
import io.ladle.formats.columnar.RangedFile;
import io.ladle.formats.read.ReadSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import org.apache.orc.CompressionKind;
import org.apache.orc.DataReader;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcTail;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.protobuf.CodedInputStream;
import org.apache.orc.protobuf.InvalidProtocolBufferException;
import org.apache.orc.storage.common.io.DiskRangeList;

/**
 * Gives the library a file's bytes without a Hadoop file system, and a stripe's streams window by
 * window, where it would hold the whole stripe.
 */
final class OrcData implements DataReader {
  private static final String MAGIC = "ORC";
  private static final Set<OrcProto.Stream.Kind> GUARDED =
      Set.of(
          OrcProto.Stream.Kind.DATA, OrcProto.Stream.Kind.LENGTH, OrcProto.Stream.Kind.SECONDARY);

  private final RangedFile file;
  private final InStream.StreamOptions compression = InStream.options();
  private final ZoneId dataZone;
  private final OrcTail tail;
  private final Map<Long, RangedFile.Range> streamsByToldOffset = new HashMap<>();

  OrcData(RangedFile file, ZoneId dataZone) throws IOException {
    this.dataZone = dataZone;
    this.file = file;
    int scriptLength = file.read(file.size() - 1, 1)[0] & 0xff;
    long scriptStart = file.size() - 1 - scriptLength;
    OrcProto.PostScript script = postScript(scriptStart, scriptLength);
    CompressionKind codec = CompressionKind.valueOf(script.getCompression().name());
    if (codec != CompressionKind.NONE) {
      compression
          .withCodec(WriterImpl.createCodec(codec))
          .withBufferSize(ReaderImpl.getCompressionBlockSize(script));
    }
    OrcProto.Footer footer =
        OrcProto.Footer.parseFrom(
            message(scriptStart - script.getFooterLength(), script.getFooterLength()));
    if (footer.hasEncryption()) {
      // Without the keys, the library would give the masked values as if they were the data.
      throw new BadFile("it uses ORC's own encryption, which Ladle does not read");
    }
    if (footer.getStripesList().stream()
            .mapToLong(OrcProto.StripeInformation::getNumberOfRows)
            .sum()
        != footer.getNumberOfRows()) {
      throw new BadFile("it is damaged: its stripes do not hold the rows that it states");
    }
    tail =
        new OrcTail(
            OrcProto.FileTail.newBuilder()
                .setFileLength(file.size())
                .setPostscriptLength(scriptLength)
                .setPostscript(script)
                .setFooter(resolveCalendar(footer))
                .build(),
            new BufferChunk(ByteBuffer.allocate(0), 0),
            -1);
  }

  /** The library assumes the hybrid calendar where none is stated, but only Java writers use it. */
  private static OrcProto.Footer resolveCalendar(OrcProto.Footer footer) {
    return footer.hasCalendar()
            || footer.getWriter() == OrcFile.WriterImplementation.ORC_JAVA.getId()
        ? footer
        : footer.toBuilder().setCalendar(OrcProto.CalendarKind.PROLEPTIC_GREGORIAN).build();
  }

  private OrcProto.PostScript postScript(long start, int length) throws IOException {
    OrcProto.PostScript script;
    try {
      script = OrcProto.PostScript.parseFrom(start < 0 ? new byte[0] : file.read(start, length));
    } catch (InvalidProtocolBufferException notOrc) {
      script = OrcProto.PostScript.getDefaultInstance();
    }
    if (script.getMagic().equals(MAGIC)) {
      return script;
    }
    if (!new String(file.read(0, Math.min(file.size(), MAGIC.length())), StandardCharsets.US_ASCII)
        .equals(MAGIC)) {
      throw new BadFile("it is not an ORC file; check " + ReadSettings.FORMAT);
    }
    // Hive 0.11 marked only the start of a file.
    if (!script.hasFooterLength() || !script.hasCompression()) {
      throw new BadFile("it is cut short, or still being written: it lacks ORC's footer");
    }
    return script;
  }

  OrcTail tail() {
    return tail;
  }

  /**
   * Where a damaged stream ends inside a run of numbers, the library spins for seconds and then
   * makes them up. So it is told that each stream is a byte longer, and reading that byte fails.
   */
  @Override
  public OrcProto.StripeFooter readStripeFooter(StripeInformation stripe) throws IOException {
    OrcProto.StripeFooter.Builder footer =
        OrcProto.StripeFooter.parseFrom(
            message(
                stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength(),
                stripe.getFooterLength()))
            .toBuilder();
    if (footer.getWriterTimezone().isEmpty()) {
      // Early writers state no time zone, and the library would use the JVM's.
      footer.setWriterTimezone(TimeZone.getTimeZone(dataZone).getID());
    }
    streamsByToldOffset.clear();
    long offset = stripe.getOffset();
    long toldOffset = offset;
    for (OrcProto.Stream.Builder stream : footer.getStreamsBuilderList()) {
      long length = stream.getLength();
      if (length > 0 && GUARDED.contains(stream.getKind())) {
        stream.setLength(length + 1);
      }
      streamsByToldOffset.put(toldOffset, file.range(offset, length));
      offset += length;
      toldOffset += stream.getLength();
    }
    return footer.build();
  }

  private CodedInputStream message(long offset, long length) throws IOException {
    BufferChunk bytes = new BufferChunk(ByteBuffer.wrap(file.read(offset, length)), 0);
    return InStream.createCodedInputStream(
        InStream.create("footer", bytes, 0, length, compression));
  }

  /** Each stream's chunk stays empty, and leads on to windows that are fetched when reached. */
  @Override
  public BufferChunkList readFileData(BufferChunkList streams, boolean direct) throws IOException {
    List<BufferChunk> chunks = new ArrayList<>();
    List<RangedFile.Range> ranges = new ArrayList<>();
    for (DiskRangeList chunk = streams.get(); chunk != null; chunk = chunk.next) {
      chunks.add((BufferChunk) chunk);
      ranges.add(
          Objects.requireNonNull(
              streamsByToldOffset.get(chunk.getOffset()), "its streams are out of order"));
    }
    file.plan(ranges);
    for (int i = 0; i < chunks.size(); i++) {
      BufferChunk chunk = chunks.get(i);
      RangedFile.Range range = ranges.get(i);
      chunk.setChunk(ByteBuffer.allocate(0));
      DiskRangeList last = chunk;
      for (long start = chunk.getOffset(); start < chunk.getEnd(); start = last.getEnd()) {
        last.next = new Window(range, start - chunk.getOffset(), start);
        last = last.next;
      }
    }
    return streams;
  }

  @Override
  public InStream.StreamOptions getCompressionOptions() {
    return compression;
  }

  @Override
  public boolean isTrackingDiskRanges() {
    return false;
  }

  @Override
  public void releaseBuffer(ByteBuffer buffer) {}

  @Override
  public DataReader clone() {
    return this;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}

  private static final class Window extends DiskRangeList {
    private final RangedFile.Range range;
    private final long position;

    /** At the end of the range, it is the byte that must not be read. */
    Window(RangedFile.Range range, long position, long toldOffset) {
      super(toldOffset, toldOffset + Math.max(1, range.windowLength(position)));
      this.range = range;
      this.position = position;
    }

    @Override
    public boolean hasData() {
      return true;
    }

    @Override
    public ByteBuffer getData() {
      try {
        if (range.windowLength(position) == 0) {
          throw new BadFile("it is a damaged ORC file: a column ends before its last row");
        }
        return range.window(position);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
