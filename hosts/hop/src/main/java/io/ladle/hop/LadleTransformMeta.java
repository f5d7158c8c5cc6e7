package io.ladle.hop;

import io.ladle.host.Binding;
import io.ladle.host.Design;
import io.ladle.pipeline.Step;
import io.ladle.settings.FormXml;
import io.ladle.settings.LadleException;
import io.ladle.settings.Values;
import java.util.List;
import org.apache.hop.core.ICheckResult;
import org.apache.hop.core.exception.HopTransformException;
import org.apache.hop.core.exception.HopXmlException;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.BaseTransformData;
import org.apache.hop.pipeline.transform.BaseTransformMeta;
import org.apache.hop.pipeline.transform.ITransform;
import org.apache.hop.pipeline.transform.ITransformData;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.w3c.dom.Node;

/** The base of each transform's generated class. */
public abstract class LadleTransformMeta extends BaseTransformMeta<ITransform, ITransformData> {
  private final Binding binding;

  protected LadleTransformMeta(String componentClass) {
    binding = new Binding(componentClass);
  }

  public Step component() {
    return (Step) binding.component();
  }

  public Values values() {
    return binding.read(this);
  }

  public void setValues(Values values) {
    binding.write(this, values);
  }

  @Override
  public void setDefault() {
    setValues(Values.EMPTY);
  }

  @Override
  public Object clone() {
    LadleTransformMeta copy = (LadleTransformMeta) super.clone();
    copy.setValues(values());
    return copy;
  }

  /** Hop calls this only while the class has no annotated property; see {@link XmlFragment}. */
  @Override
  @SuppressWarnings("deprecation") // Hop has no replacement that writes XML attributes.
  public String getXml() {
    return FormXml.write(binding.form(), values(), Hop.PASSWORDS);
  }

  @Override
  public void convertLegacyXml(Node node, IHopMetadataProvider metadata) throws HopXmlException {
    setValues(Hop.read(binding, node));
  }

  @Override
  public void getFields(
      IRowMeta row,
      String name,
      IRowMeta[] info,
      TransformMeta next,
      IVariables variables,
      IHopMetadataProvider metadata)
      throws HopTransformException {
    try {
      HopFields.declare(
          row, Design.columns(component(), values(), Hop.environment(variables)), name);
    } catch (LadleException unknown) {
      throw new HopTransformException(name + ": " + unknown.getMessage(), unknown);
    }
  }

  @Override
  public void check(
      List<ICheckResult> remarks,
      PipelineMeta pipelineMeta,
      TransformMeta transform,
      IRowMeta previous,
      String[] input,
      String[] output,
      IRowMeta info,
      IVariables variables,
      IHopMetadataProvider metadata) {
    Hop.verify(binding.form(), values(), variables, transform, remarks);
  }

  @Override
  public boolean supportsErrorHandling() {
    return component().rejectsRecords();
  }

  /** A transform runs to its end in one call, which the single-threaded engine cannot wait for. */
  @Override
  public PipelineMeta.PipelineType[] getSupportedPipelineTypes() {
    return new PipelineMeta.PipelineType[] {PipelineMeta.PipelineType.Normal};
  }

  @Override
  public String getDialogClassName() {
    return "io.ladle.hop.ui.LadleTransformDialog";
  }

  @Override
  public ITransformData createTransformData() {
    return new BaseTransformData() {};
  }

  @Override
  public ITransform createTransform(
      TransformMeta transform,
      ITransformData data,
      int copy,
      PipelineMeta pipelineMeta,
      Pipeline pipeline) {
    return new LadleTransform(transform, this, data, copy, pipelineMeta, pipeline);
  }
}
