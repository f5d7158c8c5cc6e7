package io.ladle.pdi.ui;

import static java.util.stream.Collectors.toList;

import io.ladle.pdi.LadleJobEntry;
import io.ladle.ui.ComponentDialog;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryCopy;
import org.pentaho.di.job.entry.JobEntryDialogInterface;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.ui.core.gui.GUIResource;
import org.pentaho.metastore.api.IMetaStore;

/** What Spoon opens for each of Ladle's job entries. */
public final class LadleEntryDialog implements JobEntryDialogInterface {
  private final Shell parent;
  private final LadleJobEntry entry;
  private final JobMeta jobMeta;

  public LadleEntryDialog(
      Shell parent, JobEntryInterface entry, Repository repository, JobMeta jobMeta) {
    this.parent = parent;
    this.entry = (LadleJobEntry) entry;
    this.jobMeta = jobMeta;
  }

  @Override
  public @Nullable JobEntryInterface open() {
    Image icon =
        GUIResource.getInstance().getImagesJobentriesSmall().get(entry.component().form().id());
    ComponentDialog dialog =
        new ComponentDialog(
            new SpoonHost(jobMeta, icon) {
              @Override
              public List<String> getPrecedingEntryNames() {
                return findPrecedingEntryNames();
              }
            },
            parent,
            ComponentDialog.Kind.JOB_ENTRY,
            entry.component(),
            entry.getName(),
            entry.values(),
            (name, values) -> {
              entry.setName(name);
              entry.setValues(values);
              entry.setChanged();
            });
    return dialog.await() ? entry : null;
  }

  private List<String> findPrecedingEntryNames() {
    JobEntryCopy copy = jobMeta.findJobEntry(entry.getName());
    return IntStream.range(0, copy == null ? 0 : jobMeta.findNrPrevJobEntries(copy))
        .mapToObj(index -> jobMeta.findPrevJobEntry(copy, index))
        .filter(preceding -> !preceding.isStart())
        .map(JobEntryCopy::getName)
        .collect(toList());
  }

  @Override
  public void setMetaStore(IMetaStore metaStore) {}
}
