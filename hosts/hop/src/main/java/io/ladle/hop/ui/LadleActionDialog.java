package io.ladle.hop.ui;

import io.ladle.hop.LadleAction;
import io.ladle.ui.ComponentDialog;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hop.core.SwtUniversalImage;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.ui.core.gui.GuiResource;
import org.apache.hop.workflow.WorkflowMeta;
import org.apache.hop.workflow.action.ActionMeta;
import org.apache.hop.workflow.action.IAction;
import org.apache.hop.workflow.action.IActionDialog;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** What Hop's GUI opens for each of Ladle's actions. */
public final class LadleActionDialog implements IActionDialog {
  private final Shell parent;
  private final LadleAction action;
  private final WorkflowMeta workflowMeta;
  private final IVariables variables;
  private @Nullable ComponentDialog dialog;

  public LadleActionDialog(
      Shell parent, IAction action, WorkflowMeta workflowMeta, IVariables variables) {
    this.parent = parent;
    this.action = (LadleAction) action;
    this.workflowMeta = workflowMeta;
    this.variables = variables;
  }

  @Override
  public @Nullable IAction open() {
    SwtUniversalImage icon =
        GuiResource.getInstance().getSwtImageAction(action.component().form().id());
    dialog =
        new ComponentDialog(
            new HopGuiHost(variables, icon) {
              @Override
              public List<String> getPrecedingEntryNames() {
                return findPrecedingActionNames();
              }
            },
            parent,
            ComponentDialog.Kind.ACTION,
            action.component(),
            action.getName(),
            action.values(),
            (name, values) -> {
              action.setName(name);
              action.setValues(values);
              action.setChanged();
            });
    return dialog.await() ? action : null;
  }

  private List<String> findPrecedingActionNames() {
    ActionMeta meta = workflowMeta.findAction(action.getName());
    return IntStream.range(0, meta == null ? 0 : workflowMeta.findNrPrevActions(meta))
        .mapToObj(index -> workflowMeta.findPrevAction(meta, index))
        .filter(preceding -> !preceding.isStart())
        .map(ActionMeta::getName)
        .toList();
  }

  @Override
  public void setActive() {
    if (dialog != null) {
      dialog.shell().setActive();
    }
  }

  @Override
  public boolean isDisposed() {
    return dialog == null || dialog.shell().isDisposed();
  }

  @Override
  public void setMetadataProvider(IHopMetadataProvider metadata) {}
}
