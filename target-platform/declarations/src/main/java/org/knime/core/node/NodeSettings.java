package org.knime.core.node;

import java.util.Iterator;
import org.knime.core.node.config.Config;

public final class NodeSettings extends Config implements NodeSettingsRO, NodeSettingsWO {
    public NodeSettings(String a) {
        super(a);
    }

    @Override
    public native Iterator<String> iterator();

    @Override
    public native boolean containsKey(String a);

    @Override
    public native boolean getBoolean(String a) throws InvalidSettingsException;

    @Override
    public native double getDouble(String a) throws InvalidSettingsException;

    @Override
    public native int getInt(String a) throws InvalidSettingsException;

    @Override
    public native String getString(String a) throws InvalidSettingsException;

    @Override
    public native void addBoolean(String a, boolean b);

    @Override
    public native void addDouble(String a, double b);

    @Override
    public native void addInt(String a, int b);

    @Override
    public native void addString(String a, String b);
}
