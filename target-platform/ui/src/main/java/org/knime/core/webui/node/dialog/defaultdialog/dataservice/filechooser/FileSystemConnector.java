package org.knime.core.webui.node.dialog.defaultdialog.dataservice.filechooser;

public final class FileSystemConnector {
    public FileSystemConnector() {}

    public native void clear();
}
