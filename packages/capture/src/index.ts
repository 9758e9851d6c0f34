export { type Capture, type CaptureOptions, capture } from './capture.ts';
export {
  type CapturedBody,
  type CapturedCall,
  type CapturedError,
  type CapturedReply,
  type CapturedRequest,
  type CapturedTurn,
  readCapture,
} from './format.ts';
