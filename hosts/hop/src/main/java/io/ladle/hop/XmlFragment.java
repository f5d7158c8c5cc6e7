package io.ladle.hop;

import org.apache.hop.pipeline.transform.BaseTransformMeta;
import org.apache.hop.pipeline.transform.ITransform;
import org.apache.hop.pipeline.transform.ITransformData;

/**
 * XML that Hop's serializer writes verbatim.
 *
 * <p>Annotated properties cannot have XML attributes, which the {@code <ladle>} element needs for
 * values such as a tab. The serializer calls {@link #getXml} only on a {@link BaseTransformMeta}
 * without annotated properties, so this class extends it although it is not a transform.
 */
public final class XmlFragment extends BaseTransformMeta<ITransform, ITransformData> {
  private final String xml;

  XmlFragment(String xml) {
    this.xml = xml;
  }

  @Override
  @SuppressWarnings("deprecation") // Hop has no replacement that writes XML attributes.
  public String getXml() {
    return xml;
  }
}
