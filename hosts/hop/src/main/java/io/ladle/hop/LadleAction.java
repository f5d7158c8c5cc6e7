package io.ladle.hop;

import io.ladle.host.Binding;
import io.ladle.pipeline.Task;
import io.ladle.settings.FormXml;
import io.ladle.settings.Values;
import java.util.List;
import org.apache.hop.core.ICheckResult;
import org.apache.hop.core.Result;
import org.apache.hop.core.exception.HopXmlException;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.metadata.serializer.xml.ILegacyXml;
import org.apache.hop.workflow.WorkflowMeta;
import org.apache.hop.workflow.action.ActionBase;
import org.w3c.dom.Node;

/** The base of each action's generated class. */
public abstract class LadleAction extends ActionBase implements ILegacyXml {
  private final Binding binding;

  protected LadleAction(String componentClass) {
    binding = new Binding(componentClass);
  }

  public Task component() {
    return (Task) binding.component();
  }

  public Values values() {
    return binding.read(this);
  }

  public void setValues(Values values) {
    binding.write(this, values);
  }

  @Override
  public Result execute(Result result, int number) {
    HopActionRun.execute(this, result);
    return result;
  }

  @Override
  public boolean isEvaluation() {
    return true;
  }

  @Override
  public Object clone() {
    LadleAction copy = (LadleAction) super.clone();
    copy.setValues(values());
    return copy;
  }

  /** The {@code <ladle>} element. Hop saves only an action's annotated properties. */
  @HopMetadataProperty(inline = true)
  public XmlFragment getSettingsXml() {
    return new XmlFragment(FormXml.write(binding.form(), values(), Hop.PASSWORDS));
  }

  /** Hop passes the action's node here after it has loaded the annotated properties. */
  @Override
  public void convertLegacyXml(Node node) throws HopXmlException {
    setValues(Hop.read(binding, node));
  }

  @Override
  public void check(
      List<ICheckResult> remarks,
      WorkflowMeta workflowMeta,
      IVariables variables,
      IHopMetadataProvider metadata) {
    Hop.verify(binding.form(), values(), variables, this, remarks);
  }

  @Override
  public String getDialogClassName() {
    return "io.ladle.hop.ui.LadleActionDialog";
  }
}
