package org.knime.core.webui.node.dialog.defaultdialog.dataservice.filechooser;

public final class FileChooserDataService {
    public FileChooserDataService(FileSystemConnector a) {}
}
