package org.ventral.core;

import java.util.List;

/** Delegates every call to another environment, which it owns. A subclass overrides what it changes. */
public abstract class EnvironmentWrapper implements Environment {
    private final Environment delegate;

    protected EnvironmentWrapper(Environment delegate) {
        this.delegate = delegate;
    }

    @Override
    public List<String> getActions() {
        return delegate.getActions();
    }

    @Override
    public void reset(long seed) {
        delegate.reset(seed);
    }

    @Override
    public double step(int action) {
        return delegate.step(action);
    }

    @Override
    public Status getStatus() {
        return delegate.getStatus();
    }

    /** Final, so that no wrapper changes a reported return. */
    @Override
    public final double getEpisodeReturn() {
        return delegate.getEpisodeReturn();
    }

    @Override
    public RgbImage getFrame() {
        return delegate.getFrame();
    }

    @Override
    public void close() {
        delegate.close();
    }
}
