package io.ladle.formats.codec;

import java.io.IOException;
import java.io.InputStream;

/** Receives what a packed file holds. Names are raw: they may hold {@code ../}. */
@FunctionalInterface
public interface MemberVisitor {
  /**
   * One file. The stream is valid during the call only, and need not be closed. Its checksum is
   * checked when it is read to its end.
   */
  void visit(String name, InputStream bytes) throws IOException;

  /** Receives the name of a member that the {@link MemberSelection} excludes. */
  default void skipMember(String name) {}

  /** A member that is no plain file, such as a link. Unless overridden, it fails the archive. */
  default void refuse(String name, String why) throws IOException {
    throw new IOException("The archive member " + name + " is refused: " + why);
  }
}
