export * from '../library/published/published-library.ts';
