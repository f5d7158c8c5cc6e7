package io.ladle.pipeline.write;

/** What to do about a name that the target already has. */
public enum OnDuplicate {
  REPLACE,
  /** Keeps existing parts, and a copied file whose source is unmodified. */
  SKIP,
  STOP
}
