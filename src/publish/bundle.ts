export * from '../library/published/bundle.ts';
